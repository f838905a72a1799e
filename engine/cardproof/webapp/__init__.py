"""The engine's side of the web app. It is private, and changes with the front end in `web/`.

`replies.Engine` lists the tasks. A task's keywords are its request, and its `TypedDict` is its
answer; the front end's types are generated from both.
"""
