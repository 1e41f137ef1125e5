# A hotel's booking line, in French. Train it with: slu-stream train examples/hotel-fr.yaml -o hotel-fr
language: fr

intents:
  book_room:
    templates:
      - "<vouloir> <une_chambre> [<personnes>] [<arrivee>] [<sejour>] [<options>]"
      - "<vouloir> <une_chambre> (<personnes>;<arrivee>) [<au_nom>]"
      - "<vouloir> <une_chambre> (<sejour>;[<arrivee>]) [<au_nom>]"
      - "<vouloir> <une_chambre> <options> [<personnes>] [<arrivee>]"
      - "(avez-vous|auriez-vous|est-ce que vous avez|il vous reste) <une_chambre> [libre|disponible] [<personnes>] [<arrivee>] [<sejour>]"
      - "<une_chambre> ([<personnes>];[<sejour>];[<arrivee>]) [s'il vous plaît]"
      - "(je voudrais|j'aimerais|je souhaite) (réserver|faire une réservation) ([<arrivee>];[<sejour>]) [<au_nom>]"
      - "(nous sommes|nous serons|on est|on sera) {guests} [personnes|adultes] [et (nous arrivons|on arrive) {arrival}]"
      - "(j'arrive|nous arrivons|on arrive) {arrival} [<sejour>]"
      - "(je m'appelle|mon nom est|c'est au nom de) {name}"
      - "(ajoutez|pouvez-vous ajouter) {extras} [et {extras}]"
    examples:
      - "il nous faudrait une chambre à [deux lits](room) pour [vendredi prochain](arrival)"
      - "bonjour, ici madame [Moreau](name), je cherche une [double](room) pour [demain](arrival)"
      - "vous auriez une [suite](room) pour [trois](nights) nuits"
      - "juste [une](nights) nuit en chambre [simple](room), avec [le petit déjeuner](extras)"
      - "quelque chose pour [quatre](guests) personnes avec [un parking](extras) et [un lit bébé](extras)"
      - "c'est pour [une](guests) personne"

  cancel_booking:
    templates:
      - "(annulez|je voudrais annuler|je dois annuler|pouvez-vous annuler) (ma|notre|la) (réservation|chambre) [pour {arrival}] [<au_nom>]"
      - "(je ne pourrai|nous ne pourrons|on ne pourra) pas venir [{arrival}]"

  ask_price:
    templates:
      - "(combien coûte|c'est combien|quel est le prix pour) <une_chambre> [<personnes>] [<sejour>] [<options>]"
      - "(combien coûte|c'est combien pour) {extras}"
      - "quels sont vos (tarifs|prix) [pour {arrival}]"

  ask_hours:
    templates:
      - "à quelle heure (peut-on arriver|faut-il partir|faut-il libérer la chambre)"
      - "(à quelle heure|quand) (ouvre|ferme) (la réception|l'accueil)"
      - "quels sont [les|vos] horaires [d'arrivée|de départ]"

  talk_to_staff:
    templates:
      - "(je voudrais|je veux|puis-je|est-ce que je peux) parler à (quelqu'un|un conseiller|la réception) [s'il vous plaît]"
      - "passez-moi (la réception|l'accueil|le directeur)"

  answer:
    templates:
      - "{confirm} [merci]"

rules:
  vouloir: "((je voudrais|j'aimerais|je veux|je souhaite|nous voudrions) [réserver]|il me faut|il nous faut|je cherche|réservez[-moi])"
  une_chambre: "(une chambre {room}|une {room}|une chambre)"
  personnes: "pour {guests} [personnes|adultes]"
  arrivee: "[pour|dès|en arrivant] {arrival}"
  sejour: "(pour|pendant) {nights} nuits"
  options: "avec {extras} [et {extras}]"
  au_nom: "au nom de [monsieur|madame] {name}"

slots:
  room:
    values:
      - {value: simple, say: [individuelle]}
      - double
      - {value: twin, say: [deux lits, lits jumeaux]}
      - familiale
      - suite
  guests: {type: number, min: 1, max: 12}
  arrival: {type: date, prefer: future}
  nights: {type: number, min: 1, max: 30}
  name:
    open: true
    values: [Martin, Bernard, Dubois, Moreau, Lefèvre, Garcia, Nguyen, Benali, Roux, Claire Petit, Jean Fournier]
  extras:
    multiple: true
    values:
      - {value: petit déjeuner, say: [le petit déjeuner]}
      - {value: parking, say: [un parking, une place de parking]}
      - {value: lit bébé, say: [un lit bébé, un berceau]}
      - {value: vue sur mer, say: [la vue sur la mer]}
      - {value: départ tardif, say: [un départ tardif]}
  confirm: {type: yes_no}
