#script (python)
class EvenCount:
    def init(self, init):
        self.literals = [init.solver_literal(atom.literal) for atom in init.symbolic_atoms]

    def check(self, control):
        values = [each if control.assignment.is_true(each) else -each for each in self.literals]
        if sum(map(control.assignment.is_true, self.literals)) % 2:
            control.add_nogood(values)

def main(control):
    control.register_propagator(EvenCount())
    control.ground([("base", [])])
    print(control.solve())
#end.

{ bit(1..4) }.
