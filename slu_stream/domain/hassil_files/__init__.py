"""hassil's sentence files, alone or as Home Assistant's `custom_sentences` folder."""
