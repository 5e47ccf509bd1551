from django.db import models


class Order(models.Model):
    class Floor(models.TextChoices):
        GROUND = "ground"
        FIRST = "first"
        SECOND = "second"

    item = models.CharField(max_length=80)
    quantity = models.PositiveIntegerField(default=1)
    floor = models.CharField(max_length=10, choices=Floor.choices)
    delivered = models.BooleanField(default=False)
