"""The rules in our own words, with the book and our rulings told apart."""
