# Assistant d'un espace de coworking
language: fr
intents:
  book_room:
    templates:
      - "(réserve|réservez|<veux> réserver) <salle> [[pour] {day}] [à {start}] [(pour|pendant) {duration}]"
      - "(réserve|<veux>) une salle [de réunion] [[pour] {day}] [à {start}] [(pour|pendant) {duration}]"
    examples:
      - "il me faut la salle [Monet](room) [demain](day) à [quatorze heures](start)"
      - "bloque-moi [l'auditorium](room:auditorium) pendant [deux heures](duration)"
      - "on aurait besoin d'une salle [jeudi](day)"
  cancel_booking:
    templates:
      - "(annule|supprime|<veux> annuler) (ma|la) réservation [de <salle>] [(de|du|pour) {day}] [à {start}]"
  check_availability:
    templates:
      - "est-ce que <salle> est (libre|disponible) [{day}] [à {start}]"
      - "(quelles salles sont libres|est-ce qu'il y a une salle de libre) [{day}] [à {start}]"
  lights_on:
    templates:
      - "(allume|allumez) (la lumière|les lumières) [<lieu>]"
  lights_off:
    templates:
      - "(éteins|éteignez|coupe) (la lumière|les lumières) [<lieu>]"
  set_brightness:
    templates:
      - "(mets|règle|baisse|monte) (la lumière|la luminosité) à {level} [<lieu>]"
      - "(mets|règle) (la lumière|la luminosité) <lieu> à {level}"
  open_blinds:
    templates:
      - "(ouvre|monte|remonte) les stores [<lieu>]"
  close_blinds:
    templates:
      - "(ferme|baisse|descends) les stores [<lieu>]"
  set_temperature:
    templates:
      - "(mets|règle|monte|baisse) (le chauffage|la température) à {degrees} [degrés] [<lieu>]"
      - "chauffe <salle> à {degrees} degrés"
  get_temperature:
    templates:
      - "(quelle est la température|il fait combien) [<lieu>]"
  unlock_door:
    templates:
      - "(ouvre|déverrouille) la porte [(du |de la |de l'|d')]{door}"
      - "ouvre-moi (le |la |l'){door}"
  projector_on:
    templates:
      - "(allume|démarre|lance) le (projecteur|vidéoprojecteur) [<lieu>]"
  order_drink:
    templates:
      - "(fais-moi|prépare-moi|<veux>) un {drink}"
    examples:
      - "un [cappuccino](drink) s'il te plaît"
      - "je prendrais bien un [thé](drink)"
      - "lance un [expresso](drink)"
  report_fault:
    templates:
      - "(le |la |l'){equipment} (est en panne|ne marche pas|ne fonctionne plus) [<lieu>]"
      - "<veux> signaler (une panne|un problème) (de|avec le|avec la) {equipment} [<lieu>]"
    examples:
      - "le [wifi](equipment) déconne en salle [Curie](room)"
      - "la [machine à café](equipment) est cassée"
      - "il y a un souci avec le [projecteur](equipment)"
rules:
  veux: "(je veux|je voudrais|j'aimerais)"
  salle: "(la salle |la |l'){room}"
  lieu: "(dans <salle>|de <salle>|en salle {room})"
slots:
  room:
    values:
      - Monet
      - Curie
      - Pasteur
      - Voltaire
      - {value: auditorium, say: [amphi]}
      - {value: open space, say: [espace commun]}
      - {value: cuisine, say: [cafétéria]}
  day: {type: date, prefer: future}
  start: {type: time}
  duration: {type: duration}
  level: {type: percent}
  degrees: {type: number, min: 15, max: 26}
  door:
    values:
      - {value: entrée, say: [principale]}
      - {value: parking, say: [garage]}
      - terrasse
      - local à vélos
  drink:
    values:
      - café
      - expresso
      - cappuccino
      - {value: déca, say: [décaféiné]}
      - thé
      - chocolat chaud
  equipment:
    values:
      - imprimante
      - {value: wifi, say: [internet]}
      - {value: projecteur, say: [vidéoprojecteur]}
      - {value: machine à café, say: [cafetière]}
      - {value: chauffage, say: [radiateur]}
      - ascenseur
      - écran
