language: fr
intents:
  reserver_sejour:
    templates:
      - "<reserver> (un|une) {hebergement} [pour {nombre} personnes] [(pour|à partir de) {date}]"
    examples:
      - "il nous faudrait un [chalet](hebergement) pour [quatre](nombre) personnes"
      - "on aimerait louer un [mobil-home](hebergement) à partir de [samedi](date)"
  prolonger_sejour:
    templates:
      - "(prolonge|prolongez|<vouloir> prolonger) (mon|notre|le) séjour (de {nombre} nuit[s]|jusqu'à {date})"
      - "<vouloir> rester {nombre} nuit[s] de plus"
  louer_velo:
    templates:
      - "<vouloir> louer {nombre} {velo} ([pour {duree}];[[pour] {date}])"
      - "<vouloir> louer des (vélos|{velo}) [pour {duree}]"
    examples:
      - "il me faut [deux](nombre) [VTT](velo) pour [trois heures](duree)"
      - "réservez-moi [un](nombre) [tandem](velo) pour [demain](date)"
  inscrire_activite:
    templates:
      - "(inscris-moi|inscrivez-moi|inscrivez-nous|<vouloir> m'inscrire) <au> {activite} [[de] {date}]"
      - "(inscris|inscrivez) {nombre} personnes <au> {activite} [[de] {date}]"
      - "<reserver> {nombre} places pour <le> {activite} [[de] {date}]"
  annuler_activite:
    templates:
      - "(annule|annulez|<vouloir> annuler) (mon|notre) inscription <au> {activite} [[de] {date}]"
      - "(désinscris-moi|désinscrivez-moi) <du> {activite} [[de] {date}]"
  ouvrir_barriere:
    templates:
      - "(ouvre|ouvrez|lève|levez) la barrière [du camping]"
      - "(tu peux|pouvez-vous) ouvrir la barrière"
  commander_pain:
    templates:
      - "(<vouloir> commander|je commande|commande) {nombre} {pain} [pour {date}]"
    examples:
      - "mettez-moi [deux](nombre) [baguettes](pain) pour [demain](date)"
      - "je vais prendre [six](nombre) [croissants](pain)"
      - "je voudrais des [pains au chocolat](pain) pour [dimanche](date)"
  annuler_pain:
    templates:
      - "(annule|annulez|<vouloir> annuler) (ma|la|notre) commande de (pain|{pain}) [(de|pour) {date}]"
  demander_menage:
    templates:
      - "<reserver> le ménage [de fin de séjour] [pour {date}]"
      - "(venez|pouvez-vous) faire le ménage [dans (le|la|notre) {hebergement}] [{date}]"
  signaler_panne:
    templates:
      - "<le> {equipement} (ne marche (pas|plus)|ne fonctionne (pas|plus)|est en panne) [dans (le|la|notre) {hebergement}]"
      - "<vouloir> signaler une panne (de |d'){equipement}"
    examples:
      - "on n'a plus d'[eau chaude](equipement)"
      - "il y a un problème avec le [frigo](equipement) du [chalet](hebergement)"
      - "la [douche](equipement) fuit"
  signaler_bruit:
    templates:
      - "(les voisins font|il y a) trop de bruit [à l'emplacement {nombre}]"
      - "<vouloir> signaler du (bruit|tapage) [à l'emplacement {nombre}]"
  demander_horaires:
    templates:
      - "à quelle heure (ouvre|ferme) <le> {lieu} [{date}]"
      - "quels sont les horaires <du> {lieu} [{date}]"
  demander_programme:
    templates:
      - "quel est le programme [des (animations|activités)] [[de] {date}]"
      - "qu'est-ce qu'il y a comme (activités|animations) [{date}]"
rules:
  vouloir: "(je voudrais|je veux|j'aimerais|on voudrait)"
  reserver: "(réserve|réservez|<vouloir> réserver)"
  le: "(le |la |les |l')"
  au: "(au |à la |à l')"
  du: "(du |de la |de l')"
slots:
  hebergement:
    values:
      - emplacement
      - chalet
      - {value: mobil-home, say: [mobile home]}
      - yourte
  velo:
    values:
      - {value: VTT, say: [vélo tout terrain, vélos tout terrain]}
      - {value: vélo électrique, say: [vélos électriques]}
      - {value: vélo de ville, say: [vélos de ville]}
      - {value: vélo enfant, say: [vélos enfant]}
      - {value: tandem, say: [tandems]}
  activite:
    values:
      - aquagym
      - yoga
      - {value: canoë, say: [kayak]}
      - {value: pétanque, say: [tournoi de pétanque, concours de boules]}
      - {value: randonnée, say: [rando]}
      - tir à l'arc
      - karaoké
  pain:
    values:
      - {value: baguette, say: [baguettes]}
      - {value: croissant, say: [croissants]}
      - {value: pain au chocolat, say: [pains au chocolat, chocolatine, chocolatines]}
      - {value: pain de campagne, say: [pains de campagne]}
      - {value: brioche, say: [brioches]}
  equipement:
    values:
      - douche
      - eau chaude
      - {value: électricité, say: [courant]}
      - {value: frigo, say: [réfrigérateur]}
      - {value: chauffage, say: [radiateur]}
      - {value: wifi, say: [internet]}
      - {value: toilettes, say: [chasse d'eau]}
      - {value: machine à laver, say: [lave-linge]}
  lieu:
    values:
      - piscine
      - {value: accueil, say: [réception]}
      - {value: épicerie, say: [supérette]}
      - {value: restaurant, say: [resto]}
      - bar
      - laverie
  nombre: {type: number, min: 1, max: 150}
  date: {type: date, prefer: future}
  duree: {type: duration}
