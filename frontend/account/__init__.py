"""The pages for signing up, in and out, and for looking after an account."""
