"""What people are shown, by the commands and the games alike. It makes text, and prints none.

`words`, `findings` and `steps` say what is shown in any medium; the `text_` modules lay it out.
"""
