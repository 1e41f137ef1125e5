"""Speech recognition: Vosk, its models, the domain graph and end-pointing."""
