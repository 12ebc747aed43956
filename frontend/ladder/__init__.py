"""The pages of the streak ladder."""
