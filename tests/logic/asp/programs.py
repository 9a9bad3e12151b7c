from pylogic import Asp


def program(text, options=(), **constants):
    asp = Asp(constants, options)
    asp.load(text)
    return asp


def texts(models):
    return sorted(map(str, models))
