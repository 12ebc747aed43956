from games.management.auditing import AuditCommand


class Command(AuditCommand):
    help = "Rebuild every derived table from the events. Safe while people play."
    repair = True
