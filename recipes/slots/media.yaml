# Types for the concepts of MEDIA. Edit this table to suit your copy of the corpus: it was written from the
# published style of concept names, and has not been run on MEDIA itself.
# Names may be fnmatch patterns, and the first match wins. A trailing * also covers the specifiers of "full" mode.
# A concept that is not named here takes its listed values from the training split, and is open.
slots:
  reponse: {type: yes_no, open: true}
  nombre*: {type: number, min: 0, open: true}
  sejour-nb*: {type: number, min: 0, open: true}
  rang*: {type: ordinal, open: true}
  temps-date*: {type: date, prefer: future, open: true}
  temps-jour-mois*: {type: day_of_month, open: true}
  temps-jour-semaine*: {type: weekday, open: true}
  temps-mois*: {type: month, open: true}
  temps-annee*: {type: year, open: true}
  temps-heure*: {type: time, open: true}
  paiement-montant*: {type: number, min: 0, open: true}
  paiement-monnaie*:
    open: true
    values: [{value: EUR, say: [euro]}, {value: USD, say: [dollar]}, {value: FRF, say: [franc]}]
