"""Fate starships and their battles, which any campaign can switch on."""
