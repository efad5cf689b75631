"""Results as cards: plain data in which every string is literal. `bot.chat` renders them."""
