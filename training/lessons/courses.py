"""The courses, in the order that they are taken."""

from training.lessons.basics import BASICS
from training.lessons.strategy import STRATEGY

COURSES = (BASICS, STRATEGY)
LESSONS = {lesson.slug: lesson for course in COURSES for lesson in course.lessons}
