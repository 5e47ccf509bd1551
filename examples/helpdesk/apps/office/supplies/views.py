from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST
from django.views.generic import CreateView

from .forms import OrderForm
from .models import Order


def order_list(request):
    query = request.GET.get("q", "")
    orders = Order.objects.filter(item__icontains=query).order_by("id")
    return render(request, "supplies/order_list.html", {"orders": orders, "query": query})


class OrderCreateView(CreateView):
    model = Order
    form_class = OrderForm
    success_url = reverse_lazy("order_list")


@require_POST
def order_action(request):
    if "deliver" in request.POST:
        Order.objects.filter(id=request.POST["deliver"]).update(delivered=True)
    if "delete" in request.POST:
        Order.objects.filter(id=request.POST["delete"]).delete()
    return redirect("order_list")
