"""Django's two database backends, with deadlines, durable commits and triggers that survive."""
