"""Advising somebody who has the cards in front of them. Each step is a value, and prints nothing.

An `Opening` or a `Joining` asks for the position. Then a `Table` advises, and keeps a `Record`.
"""
