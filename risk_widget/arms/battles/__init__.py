"""Battles as users set them up, fight them and buy units for them."""
