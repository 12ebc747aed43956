from games.management.auditing import AuditCommand


class Command(AuditCommand):
    help = "Fold every game afresh. Fails if a stream is broken or a derived table differs."
    repair = False
