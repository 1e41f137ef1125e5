# The French words of any home. Each string is a hassil template, and `__init__.py` describes the sections.
kinds:
  - {words: lumière|éclairage|luminaire, fits: light, together: true}
  - {words: lampe|loupiote, loosely: light}
  - {words: ampoule, loosely: light}
  - {words: plafonnier|plafond, loosely: light}
  - {words: spot, loosely: light}
  - {words: ruban|bandeau|led|bande, loosely: light}
  - {words: suspension|lustre, loosely: light}
  - {words: lampadaire|applique|veilleuse|guirlande|liseuse|lanterne|néon, loosely: light, synonyms: false}
  - {words: ventilateur|ventilo|brasseur d'air, fits: fan}
  - {words: vmc|ventilation|extracteur, loosely: fan}
  - {words: prise|interrupteur, loosely: switch input_boolean}
  - {words: store, fits: cover.blind cover.shade cover.awning, loosely: cover.curtain cover.shutter cover.}
  - {words: rideau, fits: cover.curtain, loosely: cover.blind cover.shade cover.}
  - {words: volet|volet roulant|persienne, fits: cover.shutter, loosely: cover.blind cover.}
  - {words: banne|auvent, fits: cover.awning}
  - {words: fenêtre|velux, fits: cover.window}
  - {words: garage|porte de garage|porte du garage, fits: cover.garage}
  - {words: portail|grille, fits: cover.gate}
  - {words: porte, fits: lock cover.door}
  - {words: serrure|verrou, fits: lock}
  - {words: alarme, fits: alarm_control_panel}
  - {words: vanne|robinet|électrovanne, fits: valve}
  - {words: eau, loosely: valve}
  - {words: tv|télé|télévision|téléviseur, fits: media_player.tv}
  - {words: enceinte|haut parleur|hauts parleurs|hifi|sono|ampli, fits: media_player.speaker media_player.receiver, loosely: media_player.}
  - {words: radio, loosely: media_player.speaker media_player.receiver media_player.}
  - {words: lecteur, fits: media_player}
  - {words: musique|podcast|playlist|zique, fits: media_player.speaker media_player.receiver media_player., loosely: media_player, sense: media, synonyms: false}
  - {words: chanson|morceau|piste|titre, fits: media_player.speaker media_player.receiver media_player., loosely: media_player, sense: media track, synonyms: false}
  - {words: film|série|vidéo|épisode|émission, fits: media_player.tv, loosely: media_player, sense: media, synonyms: false}
  - {words: aspirateur|aspi|robot|aspirateur robot|robot aspirateur, fits: vacuum}
  - {words: tondeuse, fits: lawn_mower}
  - {words: thermostat, fits: climate}
  - {words: chauffage|radiateur|chaudière, loosely: climate}
  - {words: clim|climatisation|climatiseur, loosely: climate}
  - {words: humidificateur, fits: humidifier}
  - {words: scène|mode|ambiance, fits: scene, loosely: script, sense: set}
  - {words: script|routine|scénario, fits: script, loosely: scene}
  - {words: liste, fits: todo}
  - {words: tout, fits: light fan switch media_player, loosely: lock, together: true}

synonyms:
  - salon|séjour|salle de séjour|living
  - salle de bain|salle de bains|salle d'eau|sdb
  - toilettes|wc
  - entrée|hall|vestibule
  - couloir|corridor
  - cave|sous sol
  - extérieur|extérieure|dehors
  - rez de chaussée|rdc|en bas|bas
  - étage|en haut|haut|là haut|premier étage
  - parent|parentale
  - ami|invité
  - enfant|gosse
  - chevet|table de nuit
  - frigo|réfrigérateur
  - lave linge|machine à laver
  - cafetière|machine à café
  - arrosage|arroseur|irrigation
  - courses|commissions|épicerie

cues:
  set: pass(e|es|er|ez)|(règle|règles|régler|réglez)|ajust(e|er|ez)|chang(e|er|ez)|fai(s|t|re|tes)|envo(ie|ies|yer|yez)|rend(s|re)|dis
  set put: met[s|tre|tez|tes]
  dim: tamis(e|er|ez)
  on particle: en (route|marche)
  off particle: off|en veille
  water: arros(e|er|ez)
  "on": "[r]allum(e|es|er|ez)|[ré]activ(e|es|er|ez)|éclair(e|er|ez)|illumin(e|er|ez)|enclench(e|er|ez)|branch(e|er|ez)"
  "off": étein(s|t|dre|gnez|gnes)|désactiv(e|er|ez)|coup(e|es|er|ez)|débranch(e|er|ez)|extinction
  start: lanc(e|es|er|ez)|démarr(e|es|er|ez)|exécut(e|er|ez)|déclench(e|er|ez)|fai(s|re) tourner
  stop: arrêt[e|es|er|ez]|stop[pe|per|pez]
  open: "[r]ouvr(e|es|ir|ez)|ouverture"
  close: "[re]ferm(e|es|er|ez)|fermeture|tir(e|er|ez)"
  up: "[re]mont(e|es|er|ez)|augment(e|es|er|ez)|[re]l(ève|èves|ever|evez)|pouss(e|er|ez)"
  down: "[a|ra]baiss(e|es|er|ez)|diminu(e|er|ez)|descend[s|re|ez]|rédui(s|re|sez)"
  up volume particle: plus fort[e]
  down volume particle: moins fort[e]|plus bas|plus doucement|plus doux
  lock: verrouill(e|es|er|ez)
  lock particle: à (clé|clef|double tour)
  unlock: déverrouill(e|es|er|ez)
  press: appu(ie|yer|yez)
  pause particle: (en|sur) pause
  pause: "pause|suspend[s|re]|interromp(s|re)"
  resume: repren(d|ds|dre|ez)|reprise|relanc(e|er|ez)|continu(e|er|ez)|remet[s|tre|tez]
  play: jou(e|er|ez)|lecture|écout(e|er|ez)|play
  next: suivant[e]|d'après|saut(e|er)|zapp(e|er)|prochain[e]
  previous: précédent[e]|d'avant|en arrière
  back: reviens|revenir|retour[ne|ner]
  mute: "[en] sourdine|[en] muet|mute|silence|[en] silencieux"
  unmute: rétabli(s|r)
  clean: nettoi(e|es)|nettoy(er|ez|age)|aspir(e|er|ez)|ménage|pass(e|es|er|ez) l'aspi[rateur]
  mow: tond[s|re]|tonte
  dock: base|station [de (charge|recharge)]|dock|[se] [re]charger|renvo(ie|ies|yer|yez)|rentr(e|er|ez)|rang(e|er|ez)|ramène|rappelle
  volume: volume|son|audio
  brightness: luminosité|intensité
  color: couleur
  speed: vitesse|puissance
  position: position
  temperature: température|consigne
  fully: à fond|complètement|entièrement|totalement|en grand
  timer: minuteur|minuterie|compte à rebours|chrono|timer|décompte
  cancel: annul(e|er|ez)|supprim(e|er|ez)|enl(ève|ever|evez)|retir(e|er|ez)|effac(e|er|ez)
  add: "[r]ajout(e|es|er|ez)|not(e|er|ez)|inscri(s|re)|écri(s|re)|marqu(e|er|ez)"
  complete: coch(e|er|ez)|ray(e|er|ez)

roles:
  article: le|la|les|l'|un|une|mon|ma|mes|notre|nos|ce|cet|cette|ces|sa|ses|ton|ta|tes|votre|vos
  preposition: de|du|des|d'|dans|sur|pour|avec|chez|côté|près|à côté|au dessus|sous|derrière|en
  to: à|au|aux|jusqu'(à|au)
  by: par
  and: et|puis|et puis|ensuite|et ensuite|et aussi|ainsi que|mais|et après
  except: sauf|mais pas|et pas|pas|à part|excepté|hormis
  all: tous|toute|toutes|les deux|chaque
  here: ici|d'ici|(cette|la) pièce
  everywhere: partout|[toute] la maison|[tout] l'appart[ement]|toutes les pièces
  pronoun: ça|lui
  vague: celui|celle|ceux|celles|pièce|appareil|truc|niveau
  courtesy: juste|moi|me|m'|nous|maintenant|tout de suite|aussi|encore|vite|un [petit] peu|un (poil|cran|chouïa)|légèrement|environ|stp|svp|[est ce que] tu (peux|pourrais|veux bien)|pourrais tu|veux tu [bien]|vous (pouvez|pourriez)|veuillez|allez|vas y|dis donc|tiens|(ok|dis) (nabu|jarvis)
  later: si|quand|lorsque|lorsqu'|dès|après|avant|pendant|demain|plus tard|tout à l'heure|rappelle moi|tous les (jours|soirs|matins)

units: {percent: pour cent|pourcent, degrees: "degré[s] [celsius]", kelvin: "k|kelvin[s]"}
time_units: heure[s]|minute[s]|min|seconde[s]|sec
in_numbers: et|virgule|demi
levels:
  100: max|maxi|maximum
  75: trois quarts
  50: moitié|mi (hauteur|chemin|puissance)
  25: "[un] quart"
  1: mini|minimum
speeds: {33: lente|faible, 66: moyenne, 100: rapide}
colors: {cyan: cyan, magenta: magenta, turquoise: turquoise, gold: "doré[e]", indigo: indigo, purple: mauve}
labels: pour|appelé|nommé
locatives: de|du|des|d'|dans|sur|côté|sous|derrière|au
onto: à|au|aux|dans|sur
reports: dit|dis|disait|demande|demandé|crie|crié|répète
subjects: (je|j'|c'|il|elle|ils|elles) [vais|va|vont|viens de|vient de|viens d'|vient d'|dois|doit|ai|a|ont]

stand_ins:
  light: la lumière
  fan: le ventilateur
  cover: les volets
  lock: la porte
  valve: la vanne
  media_player: l'enceinte
  media: la musique
  vacuum: l'aspirateur
  lawn_mower: la tondeuse
  climate: le chauffage
  scene: la scène cinéma
  script: le script
  todo: la liste
  item: du lait
  other: la machine

wordings:
  "on": [allume $thing, démarre $thing]
  "off": [éteins $thing, arrête $thing]
  activate: [active $thing, lance $thing, mets $thing]
  press: [appuie sur $thing]
  open: [ouvre $thing, monte $thing]
  close: [ferme $thing, baisse $thing]
  flow: [ouvre $thing, lance $thing]
  stem: [ferme $thing, coupe $thing]
  lock: [verrouille $thing, ferme $thing à clé]
  unlock: [déverrouille $thing]
  position: [règle $thing à $value, ouvre $thing à $value, ferme $thing à $value]
  light: [règle $thing à $value, mets $thing en $value, baisse $thing à $value, allume $thing à $value]
  speed: [règle $thing à $value, mets $thing à $value]
  temperature: [règle $thing à $value, règle la température à $value, monte $thing à $value]
  volume: [règle le volume de $thing à $value, règle $thing à $value]
  volume_up: [monte le son de $thing, monte $thing]
  volume_down: [baisse le son de $thing, baisse $thing]
  volume_step: [monte le son de $thing de $value, baisse le son de $thing de $value]
  mute: [coupe le son de $thing, mets $thing en sourdine]
  unmute: [remets le son de $thing]
  pause: [mets $thing en pause, arrête $thing]
  resume: [reprends la lecture sur $thing, relance $thing]
  next: [morceau suivant sur $thing, passe à la chanson suivante sur $thing]
  previous: [morceau précédent sur $thing, reviens à la chanson précédente sur $thing]
  clean: [démarre $thing, passe $thing]
  dock: [renvoie $thing à sa base]
  mow: [démarre $thing]
  park: [renvoie $thing à sa base]
  add_item: [ajoute $value à $thing]
  remove_item: [supprime $value de $thing]
  complete_item: [coche $value dans $thing]
  start_timer: [lance un minuteur de $value, mets un minuteur de $value]
  extend_timer: [ajoute $value au minuteur]
  cancel_timer: [annule le minuteur, arrête le minuteur]
  pause_timer: [mets le minuteur en pause]
  resume_timer: [reprends le minuteur]

questions: {name: "Lequel : $options ?", many: "De quel appareil s'agit-il ?", area: "Dans quelle pièce ?", or: " ou ", in: ", "}
