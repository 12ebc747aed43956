"""Public profiles: what anyone may know of an account, as a page and by REST."""
