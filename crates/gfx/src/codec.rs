//! Reading PNG and JPEG files, and writing PNG.

use std::io::Cursor;

use multiversion::multiversion;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::{Color, Image};

/// The longest side of a picture that is decoded.
pub const MAX_IMAGE_SIDE: usize = 32_768;
/// The most pixels in a picture that is decoded: 8192 by 8192.
pub const MAX_IMAGE_PIXELS: usize = 1 << 26;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";
const OTHER_SIGNATURES: [(&[u8], &str); 8] = [
    (b"GIF8", "a GIF"),
    (b"BM", "a BMP"),
    (b"RIFF", "a WebP or other RIFF file"),
    (b"8BPS", "a Photoshop file"),
    (b"II*\0", "a TIFF"),
    (b"MM\0*", "a TIFF"),
    (b"RPGMV", "an encrypted RPG Maker picture"),
    (b"version https://git-lfs", "a Git LFS pointer"),
];

/// Why a file is not a usable picture. Each message ends with a likely fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// The file ends too soon.
    #[error("the picture is cut off; copy or export it again")]
    CutOff,
    /// The file is of a known kind that is not read.
    #[error("this is {0}, not a PNG or JPEG picture; export it as PNG")]
    Foreign(&'static str),
    /// The file is of no known kind.
    #[error("this is not a PNG or JPEG picture; export it as PNG")]
    Unknown,
    /// The picture is past the limits.
    #[error(
        "the picture is {0}x{1}, past the limit of {MAX_IMAGE_SIDE} pixels a side and 8192x8192 in all; \
         shrink it or split it"
    )]
    TooLarge(usize, usize),
    /// The decoder found something wrong inside.
    #[error("the picture is damaged ({0}); export it again")]
    Damaged(String),
}

impl Image {
    /// Decodes a PNG of any colour type, or a JPEG.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        match Format::of(bytes)? {
            Format::Png => decode_png(bytes),
            Format::Jpeg => decode_jpeg(bytes),
        }
    }

    /// The width and height of a PNG or JPEG, from its header. It must have its end marker too.
    pub fn measure(bytes: &[u8]) -> Result<(i32, i32), ImageError> {
        let (size, end): (_, &[u8]) = match Format::of(bytes)? {
            Format::Png => (open_png(bytes)?.1, b"IEND\xae\x42\x60\x82"),
            Format::Jpeg => (open_jpeg(bytes)?.1, b"\xff\xd9"),
        };
        // Some editors append data of their own, so the marker need not be the very last thing.
        bytes
            .windows(end.len())
            .rev()
            .any(|window| window == end)
            .then_some(size)
            .ok_or(ImageError::CutOff)
    }

    /// The size of a picture that can be both measured and decoded, for less than decoding costs.
    pub fn verify(bytes: &[u8]) -> Result<(i32, i32), ImageError> {
        let size = Self::measure(bytes)?;
        match Format::of(bytes)? {
            Format::Png => verify_png(bytes).map(|()| size),
            Format::Jpeg => decode_jpeg(bytes).map(|_| size),
        }
    }

    /// The pixels as straight red, green, blue and alpha bytes.
    pub fn to_rgba(&self) -> Vec<u8> {
        let colors = self.pixels().iter().map(|&pixel| Color::from_pixel(pixel));
        colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect()
    }

    /// The picture as a PNG file. PNG cannot be empty, so an empty picture becomes one clear pixel.
    pub fn to_png(&self) -> Vec<u8> {
        // Pixel art repeats exactly, which filters only hide from the compressor.
        self.encode(png::Compression::Balanced, png::Filter::NoFilter)
    }

    /// The same, written and read many times faster, but larger.
    pub fn to_png_quickly(&self) -> Vec<u8> {
        self.encode(png::Compression::Fast, png::Filter::Up)
    }

    fn encode(&self, compression: png::Compression, filter: png::Filter) -> Vec<u8> {
        if self.bounds().is_empty() {
            return Self::filled(1, 1, Color::CLEAR).to_png();
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width() as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(compression);
        encoder.set_filter(filter);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.to_rgba()))
            .expect("the data has the stated size and memory takes every write");
        file
    }
}

enum Format {
    Png,
    Jpeg,
}

impl Format {
    fn of(bytes: &[u8]) -> Result<Self, ImageError> {
        if bytes.starts_with(PNG_SIGNATURE) {
            Ok(Self::Png)
        } else if bytes.starts_with(JPEG_SIGNATURE) {
            Ok(Self::Jpeg)
        } else if PNG_SIGNATURE.starts_with(bytes) {
            Err(ImageError::CutOff)
        } else {
            let other = OTHER_SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start));
            Err(other.map_or(ImageError::Unknown, |&(_, kind)| ImageError::Foreign(kind)))
        }
    }
}

type Size = (i32, i32);

fn within_limits(width: usize, height: usize) -> Result<Size, ImageError> {
    if width.max(height) > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS {
        return Err(ImageError::TooLarge(width, height));
    }
    Ok((width as i32, height as i32))
}

fn png_error(error: png::DecodingError) -> ImageError {
    match error {
        png::DecodingError::IoError(_) => ImageError::CutOff,
        other => ImageError::Damaged(other.to_string().trim_end_matches('.').to_owned()),
    }
}

/// A decoder that has read a picture's header.
type Opened<D> = Result<(D, Size), ImageError>;

fn open_png(bytes: &[u8]) -> Opened<png::Decoder<Cursor<&[u8]>>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(png_error)?;
    let size = within_limits(header.width as usize, header.height as usize)?;
    Ok((decoder, size))
}

fn decode_png(bytes: &[u8]) -> Result<Image, ImageError> {
    let (decoder, (width, height)) = open_png(bytes)?;
    let mut reader = decoder.read_info().map_err(png_error)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(png_error)?;
    Ok(Image::from_pixels(width, height, premultiply(&samples, frame.color_type.samples())))
}

fn verify_png(bytes: &[u8]) -> Result<(), ImageError> {
    let [coloured, mut raw] = [open_png(bytes)?.0, open_png(bytes)?.0];
    // A palette that is at fault shows on the first row, so the rest need no colours.
    coloured.read_info().map_err(png_error)?.next_row().map_err(png_error)?;
    raw.set_transformations(png::Transformations::IDENTITY);
    let mut rows = raw.read_info().map_err(png_error)?;
    while rows.next_row().map_err(png_error)?.is_some() {}
    Ok(())
}

#[multiversion(targets("x86_64+avx2"))]
fn premultiply(samples: &[u8], channels: usize) -> Vec<u32> {
    let mut pixels = vec![0; samples.len() / channels];
    match channels {
        1 => convert(&mut pixels, samples, |[v]| Color::rgb(v, v, v)),
        2 => convert(&mut pixels, samples, |[v, a]| Color::rgba(v, v, v, a)),
        3 => convert(&mut pixels, samples, |[r, g, b]| Color::rgb(r, g, b)),
        _ => convert(&mut pixels, samples, |[r, g, b, a]| Color::rgba(r, g, b, a)),
    }
    pixels
}

#[inline(always)]
fn convert<const N: usize>(pixels: &mut [u32], samples: &[u8], color: impl Fn([u8; N]) -> Color) {
    for (pixel, &sample) in pixels.iter_mut().zip(samples.as_chunks().0) {
        *pixel = color(sample).pixel();
    }
}

fn jpeg_error(bytes: &[u8], error: impl ToString) -> ImageError {
    if bytes.ends_with(b"\xff\xd9") {
        ImageError::Damaged(error.to_string().trim().trim_matches('"').to_owned())
    } else {
        ImageError::CutOff
    }
}

fn open_jpeg(bytes: &[u8]) -> Opened<JpegDecoder<ZCursor<&[u8]>>> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|error| jpeg_error(bytes, error))?;
    let (width, height) = decoder.dimensions().ok_or(ImageError::CutOff)?;
    Ok((decoder, within_limits(width, height)?))
}

fn decode_jpeg(bytes: &[u8]) -> Result<Image, ImageError> {
    let (mut decoder, (width, height)) = open_jpeg(bytes)?;
    let samples = decoder.decode().map_err(|error| jpeg_error(bytes, error))?;
    Ok(Image::from_pixels(width, height, premultiply(&samples, 3)))
}
