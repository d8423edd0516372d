"""Did this change to the prompt or the model make our AI code reviewer worse?"""

__version__ = "0.2.0"
