from catalogue.parsing import read_facts


def facts(**typed):
    read, problems = read_facts(typed)
    assert not problems
    return read
