bird(tweety; pingu). -flies(pingu).
flies(B) :- bird(B), not -flies(B).
{ -flies(tweety) }.
