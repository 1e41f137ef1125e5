"""Understanding a home, beside hassil with Home Assistant's own sentences."""
