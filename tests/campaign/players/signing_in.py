"""Sending the forms that take a password."""

from django.test import Client

from tests.table import PASSWORD

NEW = {"password1": "a whole new one", "password2": "a whole new one"}


def sign_in(name, password=PASSWORD):
    return Client().post("/sign-in/", {"login": name, "password": password})
