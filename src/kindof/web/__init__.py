"""The web app, its JSON API and the static site."""
