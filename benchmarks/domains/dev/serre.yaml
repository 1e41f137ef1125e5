language: fr
intents:
  arroser:
    templates:
      - "arrose {serre} [pendant {duree}]"
      - "(lance|démarre|mets) <arrosage> dans {serre} [(pendant|pour) {duree}]"
    examples:
      - "donne de l'eau à [la pépinière](serre)"
      - "il faut arroser [le grand tunnel](serre) [dix minutes](duree)"
  arreter_arrosage:
    templates:
      - "(arrête|coupe|stoppe) (<arrosage>|l'eau) [dans {serre}]"
  programmer_arrosage:
    templates:
      - "(programme|prévois) un arrosage dans {serre} [{jour}] à {heure} [pendant {duree}]"
      - "arrose {serre} [{jour}] à {heure} [pendant {duree}]"
  ouvrir_aerations:
    templates:
      - "ouvre <aerations> ([dans {serre}];[à {ouverture}])"
      - "aère {serre}"
  fermer_aerations:
    templates:
      - "(ferme|referme) <aerations> [dans {serre}]"
  allumer_lampes:
    templates:
      - "(allume|mets) <lampes> [dans {serre}] [pendant {duree}]"
  eteindre_lampes:
    templates:
      - "(éteins|coupe) <lampes> [dans {serre}]"
  regler_chauffage:
    templates:
      - "(règle|mets) le chauffage (à|sur) {temperature} [degrés] [dans {serre}]"
      - "chauffe {serre} à {temperature} degrés"
    examples:
      - "je veux [seize](temperature) degrés dans [la serre en verre](serre)"
      - "passe la consigne à [douze](temperature)"
  couper_chauffage:
    templates:
      - "(coupe|arrête|éteins) le chauffage [dans {serre}]"
  deployer_ombrage:
    templates:
      - "(déploie|tire|mets) <ombrage> [(dans|sur) {serre}]"
  replier_ombrage:
    templates:
      - "(replie|enlève|rentre) <ombrage> [(dans|sur) {serre}]"
  lancer_minuteur:
    templates:
      - "(mets|lance) un minuteur de {duree}"
      - "préviens-moi dans {duree}"
  lire_mesure:
    templates:
      - "(quelle est|quel est|donne-moi) {mesure} [dans {serre}]"
    examples:
      - "on est à combien pour [l'humidité](mesure:humidité) dans [le petit tunnel](serre)"
      - "affiche [la température](mesure:température)"
      - "je voudrais connaître [le niveau de la cuve](mesure:cuve)"
  signaler_ravageur:
    templates:
      - "(signale|note) (des|du) {ravageur} dans {serre}"
    examples:
      - "il y a des [pucerons](ravageur) dans [la pépinière](serre)"
      - "j'ai vu du [mildiou](ravageur) dans [le grand tunnel](serre)"
      - "on a une attaque de [thrips](ravageur)"
rules:
  arrosage: "(l'arrosage|l'irrigation|le goutte-à-goutte)"
  aerations: "(les aérations|les ouvrants|les lucarnes)"
  lampes: "(les lampes|la lumière|l'éclairage)"
  ombrage: "(l'ombrage|les toiles d'ombrage|le voile d'ombrage)"
slots:
  serre:
    values:
      - {value: grand tunnel, say: [le grand tunnel]}
      - {value: petit tunnel, say: [le petit tunnel]}
      - {value: pépinière, say: [la pépinière, la serre à semis]}
      - {value: serre en verre, say: [la serre en verre, la verrière]}
      - {value: serre à tomates, say: [la serre à tomates, les tomates]}
      - {value: bichapelle, say: [la bichapelle, la double chapelle]}
  mesure:
    values:
      - {value: température, say: [la température]}
      - {value: humidité, say: ["l'humidité", "l'hygrométrie"]}
      - {value: luminosité, say: [la luminosité]}
      - {value: CO2, say: [le CO2, le gaz carbonique]}
      - {value: cuve, say: [le niveau de la cuve, la réserve d'eau]}
  ravageur: {values: [pucerons, limaces, mildiou, thrips, araignées rouges, mouches blanches], open: true}
  duree: {type: duration}
  heure: {type: time}
  jour: {type: date, prefer: future}
  ouverture: {type: percent}
  temperature: {type: number, min: 2, max: 35}
