"""Requests and answers in JSON, for other programs. It needs no terminal."""
