from django.core.management import BaseCommand, call_command

from supplies.models import Order


class Command(BaseCommand):
    help = "Creates the database if need be, and puts the sample orders back."

    def handle(self, *args, **options):
        call_command("migrate", run_syncdb=True, verbosity=0)
        Order.objects.all().delete()
        Order.objects.create(id=1, item="Whiteboard markers", quantity=12, floor="first")
        Order.objects.create(id=2, item="Printer paper", quantity=5, floor="ground")
        Order.objects.create(id=3, item="Desk lamp", floor="second", delivered=True)
