"""What each action is called: with the pad, and then by touch. The first that matches is used."""

BY_TOUCH = (
    # Going on, and stopping.
    ("Any button to", "Tap to"),
    ("Any button stops", "A tap stops"),
    ("◄► Stop", "A tap stops"),
    # Choosing.
    ("◄► Choose a card", "Tap a card"),
    ("◄► Pick a card", "Tap a card"),
    ("◄► Choose a digit", "Tap above a digit to raise it,"),
    ("⇅ Change it", "or below to lower it"),
    ("⇅ Choose", "Tap a game, then"),
    ("⇅", ""),
    ("Ⓐ", "◉"),
    # Going back.
    ("Ⓑ Back", "← Back"),
    ("Ⓑ Stop", "← Stop"),
    ("Ⓑ Play on", "← Play on"),
    # The stock.
    ("Ⓑ turns the stock", "Tap the stock to turn it"),
    ("Ⓑ again to", "▯ Tap again to"),
    ("Ⓑ", "▯"),
    # Undo, and the menu.
    ("⎌", "↩"),
    ("☰", "▤"),
)
