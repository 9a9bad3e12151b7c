price(cake,1).
