"""Homework in which each student has their own numbers."""
