"""What definitions and statements are both read with: word classes, noun phrases, symbols and environments."""
