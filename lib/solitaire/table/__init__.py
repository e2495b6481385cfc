"""What the tables of all games share: card sprites, cursor, controls and hints."""
