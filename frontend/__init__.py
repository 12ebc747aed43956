"""The pages, and the scripts, styles and card art that they load."""
