#const purse = 7.
price(soup,3). price(pie,5). price(tea,2).
