"""Rolls that are made from a sheet, outside the fight tracker."""
