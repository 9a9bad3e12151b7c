% options: --project
{ seen(1..2); hidden(1..3) }.
#project seen/1.
#show seen/1.
