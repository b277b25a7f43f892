//! The castling field of a FEN, in its three spellings: standard, X-FEN and Shredder-FEN.

use cozy_chess::{Board, BoardBuilder, CastleRights, Color, File, Piece, Rank, Square};

/// A right that a letter names and that the pieces still allow under the rules of Chess960.
struct Right {
    color: Color,
    king: File,
    rook: File,
}

impl Right {
    fn read(letter: char, setup: &BoardBuilder) -> Option<Right> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = Rank::First.relative_to(color);
        let files = |piece| {
            let holds =
                move |&file: &File| setup.square(Square::new(file, home)) == Some((piece, color));
            File::ALL.into_iter().filter(holds)
        };
        let (king, mut rooks) = (files(Piece::King).next()?, files(Piece::Rook));
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.rfind(|&rook| rook > king),
            'q' => rooks.find(|&rook| rook < king),
            name => rooks.find(|&rook| char::from(rook) == name),
        };
        Some(Right { color, king, rook: rook? })
    }

    fn is_standard(&self) -> bool {
        self.king == File::E && [File::A, File::H].contains(&self.rook)
    }
}

pub(super) fn is_field(text: &str) -> bool {
    text.chars().all(|letter| "-kqabcdefgh".contains(letter.to_ascii_lowercase()))
}

/// Board editors leave a right standing when its king or rook is moved. Such a right is dropped.
pub(super) fn grant(field: &str, setup: &mut BoardBuilder, chess960: bool) {
    for letter in field.chars() {
        let right = Right::read(letter, setup).filter(|right| chess960 || right.is_standard());
        if let Some(Right { color, king, rook }) = right {
            let CastleRights { short, long } = setup.castle_rights_mut(color);
            *if rook > king { short } else { long } = Some(rook);
        }
    }
}

/// Whether the field is surely that of Chess960, and not a stale one: it names a rook by its file,
/// or it gives all four rights to shuffled pieces that are all at home.
pub(super) fn needs_chess960(field: &str, setup: &BoardBuilder) -> bool {
    let right = |letter| Right::read(letter, setup);
    let is_shuffled = |letter: &char| right(*letter).is_some_and(|right| !right.is_standard());
    let is_full = |color| {
        let mut home = Rank::First.relative_to(color).bitboard().iter();
        home.all(|square| setup.square(square).is_some_and(|(_, owner)| owner == color))
    };
    let is_start =
        Color::ALL.into_iter().all(is_full) && field.chars().filter_map(right).count() == 4;
    field.chars().filter(is_shuffled).any(|letter| is_start || !"KQkq".contains(letter))
}

/// X-FEN: `KQkq`, but the file of a rook that has another beyond it.
pub(super) fn write(board: &Board) -> String {
    let mut field = String::new();
    for color in Color::ALL {
        let (rights, home) = (board.castle_rights(color), Rank::First.relative_to(color));
        let rooks = board.colored_pieces(color, Piece::Rook) & home.bitboard();
        let sides =
            [(rights.short, 'k', rooks.iter().last()), (rights.long, 'q', rooks.next_square())];
        for (right, side, outermost) in sides {
            let Some(file) = right else { continue };
            let letter = if outermost.map(Square::file) == Some(file) { side } else { file.into() };
            field.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    if field.is_empty() { "-".to_owned() } else { field }
}
