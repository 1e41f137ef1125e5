language: fr
intents:
  order:
    templates: ["[je voudrais] (<crêpe>|<boisson>) [et (<crêpe>|<boisson>)]"]
items:
  crêpe: "{nombre} [{taille}] crêpe[s] [(au|avec) {garniture}] [sans {garniture:without}]"
  boisson: "{nombre} [{taille}] {boisson}"
slots:
  nombre: {type: number, min: 1, max: 20}
  taille: [{value: petite, say: [petit]}, {value: grande, say: [grand]}]
  garniture: [jambon, fromage, champignons]
  boisson: [cidre, café, jus de pomme]
