% options: --const=n=3 -c name="Ada"
#const n = 9.
#const twice = 2*n.
#const name = nobody.
{ seat(n..twice,name) } = 1.
