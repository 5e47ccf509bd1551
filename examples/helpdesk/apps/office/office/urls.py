from django.urls import path

from supplies import views

urlpatterns = [
    path("", views.order_list, name="order_list"),
    path("orders/new/", views.OrderCreateView.as_view(), name="order_create"),
    path("orders/action/", views.order_action, name="order_action"),
]
