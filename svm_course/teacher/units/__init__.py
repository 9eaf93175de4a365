"""A unit: the lessons and homework that one class gets.

`reading` turns a teacher's file into a `Unit`, or says what is wrong with it.
`adapting` gives each notebook as that unit has it.
"""

from svm_course.teacher.units.adapting import (
    adapted,
    byline,
    homework_of,
    map_of,
    own_parts,
    text_for_class,
)
from svm_course.teacher.units.reading import add_unit_option, read_unit, unit_or_exit
from svm_course.teacher.units.unit import Lesson, OwnQuestion, Unit, UnitError
