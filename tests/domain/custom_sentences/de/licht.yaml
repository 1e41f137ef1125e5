intents: {Licht: {data: [{sentences: [Licht <an>]}]}}
