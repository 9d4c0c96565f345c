//! Which code an objection is about.

use super::draft::Draft;
use super::objection::Objection;
use crate::check::rejection::Origins;
use crate::check::verdict::Mismatch;
use crate::edition::Functions;
use crate::model::sources::Place;

impl Draft<'_> {
    pub fn origins(&self) -> Origins<'_> {
        Origins::of(&self.printed, self.basis.program.sources)
    }

    /// Where the code that `objection` is about was written: the place of each error and the macro
    /// calls that led there, or the head of each function that differs.
    pub fn places(&self, objection: &Objection) -> Vec<Place> {
        let of_error = |error| self.origins().places(error);
        let of_function = |mismatch: &Mismatch| mismatch.culprit.place.clone();
        match objection {
            Objection::Rejected(errors) => errors.iter().flat_map(of_error).collect(),
            Objection::Differs(found) => found.iter().filter_map(of_function).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether nothing can tell which code is wrong, for lack of a comparison.
    pub fn is_blind(&self, objection: &Objection) -> bool {
        matches!(objection, Objection::Uncompared(_)) && self.basis.references.is_err()
    }

    /// The functions that the edition may have to be blamed for. With no comparison to say which,
    /// they are all of the user's.
    pub fn functions(&self, objection: &Objection) -> &Functions {
        self.functions.get_or_init(|| {
            let (program, mut places) = (self.basis.program, self.places(objection));
            if let Objection::Differs(found) = objection {
                places.extend(found.iter().filter_map(|it| it.line.clone()));
            }
            let is_users =
                |place: &Place| program.crate_at(place).is_some_and(|it| !it.is_published);
            Functions::at(self.bundled(), |place| {
                places.contains(place) || (self.is_blind(objection) && is_users(place))
            })
        })
    }
}
