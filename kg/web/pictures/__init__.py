"""Where things go in the pictures. Each has a wide and a narrow layout, so that its text stays legible."""
