"""One audio stream: when its turns end, and what was said in them."""
