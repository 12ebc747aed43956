"""The streak ladder: one sealed deal after another, for each number of cells."""
