language: fr
intents:
  Arroser:
    data:
      - sentences: ["arrose [<le>]{area} [pendant {1..60:minutes} minutes]"]
        slots: {marche: true}
