"""Zensical as the host. It has no plugins, so we run its command on a staged project and finish its site."""
