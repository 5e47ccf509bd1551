"""Requests for office supplies."""
