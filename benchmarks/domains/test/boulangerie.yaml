# Commande mains libres du fournil
language: fr
intents:
  chauffer_four:
    templates:
      - "(allume|préchauffe|chauffe) le four [{four}] [à {temperature} [degrés]]"
      - "(mets|règle) le four [{four}] à {temperature} [degrés]"
    examples:
      - "fais chauffer le four [à sole](four) à [deux cent cinquante](temperature)"
      - "il me faut le four [ventilé](four) à [cent quatre-vingts](temperature) degrés"
  eteindre_four:
    templates:
      - "(éteins|coupe|arrête) le four [{four}]"
  lancer_petrin:
    templates:
      - "(lance|démarre) le pétrin ([en [vitesse] {vitesse}];[pendant {duree}])"
      - "(mets|passe) le pétrin en [vitesse] {vitesse} [pour {duree}]"
    examples:
      - "pétris [cinq minutes](duree) en [lente](vitesse)"
      - "mets le pétrin en route"
  arreter_petrin:
    templates:
      - "(arrête|coupe|stoppe) le pétrin"
  regler_pousse:
    templates:
      - "<regler> <chambre> à {temperature} degrés [et {humidite} d'humidité]"
      - "<regler> l'humidité [de <chambre>] à {humidite}"
  allumer_lumiere:
    templates:
      - "(allume|mets) <lumiere> [<dans> {piece}]"
  eteindre_lumiere:
    templates:
      - "(éteins|coupe) <lumiere> [<dans> {piece}]"
  ouvrir_volets:
    templates:
      - "(ouvre|lève|monte) <volets> [<dans> {piece}]"
  fermer_volets:
    templates:
      - "(ferme|baisse|descends) <volets> [<dans> {piece}]"
  lancer_minuteur:
    templates:
      - "(mets|lance) un minuteur de {duree}"
      - "minuteur {duree}"
    examples:
      - "préviens-moi dans [vingt minutes](duree)"
      - "fais sonner dans [un quart d'heure](duree)"
  commander:
    templates:
      - "commande {quantite} (kilos|kilo) de {ingredient} [pour {jour}]"
      - "commande (du|de la) {ingredient} [pour {jour}]"
    examples:
      - "il faut recommander du [beurre](ingredient)"
      - "fais livrer [cent](quantite) kilos de [farine](ingredient) [jeudi](jour)"
      - "ajoute [cinq](quantite) kilos de [levure](ingredient) à la commande"
  demander_temperature_four:
    templates:
      - "quelle est la température du four [{four}]"
      - "le four [{four}] est à combien"
  demander_temps_restant:
    templates:
      - "combien de temps il reste [(au|sur le) minuteur]"
      - "où en est le minuteur"
  signaler_panne_four:
    templates:
      - "le four [{four}] (est en panne|ne chauffe plus)"
      - "signale une panne sur le four [{four}]"
    examples:
      - "le four [rotatif](four) ne marche plus"
      - "on a un problème avec le four [à sole](four)"
rules:
  regler: "(mets|règle)"
  chambre: "(la chambre de pousse|la chambre de fermentation|l'étuve)"
  lumiere: "(la lumière|les lumières)"
  volets: "(le volet|les volets|le rideau)"
  dans: "(du|de la|dans le|dans la)"
slots:
  four:
    values:
      - {value: à sole, say: [à pain]}
      - {value: ventilé, say: [à viennoiseries]}
      - {value: rotatif, say: [à chariot]}
  temperature: {type: number, min: 0, max: 300}
  vitesse:
    values:
      - {value: lente, say: [première]}
      - {value: rapide, say: [deuxième]}
  duree: {type: duration}
  humidite: {type: percent}
  piece:
    values:
      - fournil
      - {value: boutique, say: [magasin]}
      - {value: labo, say: [laboratoire]}
      - réserve
  ingredient:
    values:
      - farine
      - {value: seigle, say: [farine de seigle]}
      - beurre
      - levure
      - sel
      - sucre
      - chocolat
  quantite: {type: number, min: 1, max: 1000}
  jour: {type: date, prefer: future}
