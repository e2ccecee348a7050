//! Gives a Windows program the game's icon, name and version, and stops it opening a console.

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_COMPANY_NAME,
    VS_FILE_DESCRIPTION, VS_PRODUCT_NAME, VS_PRODUCT_VERSION,
};
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};
use yusha_data::Settings;

use super::{Export, ExportError, Result};

/// The sizes at which Explorer and the task bar show icons.
const ICON_SIDES: [i32; 4] = [32, 48, 64, 256];

pub(super) fn dress(program: Vec<u8>, export: &Export) -> Result<Vec<u8>> {
    let dress = || -> std::result::Result<_, Box<dyn std::error::Error>> {
        let mut image = Image::parse(program)?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(icon_file(export))?;
        resources.set_version_info(&version_info(&export.game.settings))?;
        image.set_resource_directory(resources)?;
        image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
        Ok(image.data().to_vec())
    };
    dress().map_err(|error| ExportError::Windows(error.to_string()))
}

/// An .ico file: a directory, and then a PNG for each size.
fn icon_file(export: &Export) -> Vec<u8> {
    let pictures = ICON_SIDES.map(|side| yusha_ui::icon(&export.game, side).to_png());
    let mut file = vec![0, 0, 1, 0, pictures.len() as u8, 0];
    let mut place = file.len() + 16 * pictures.len();
    for (side, picture) in ICON_SIDES.into_iter().zip(&pictures) {
        // 256 is written as 0. Then come no palette, one plane and 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([picture.len(), place].map(|n| (n as u32).to_le_bytes()).as_flattened());
        place += picture.len();
    }
    [file, pictures.concat()].concat()
}

fn version_info(settings: &Settings) -> VersionInfo {
    let mut numbers =
        settings.version.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse::<u16>().ok());
    let mut pair = || {
        let mut next = || u32::from(numbers.next().unwrap_or(0));
        next() << 16 | next()
    };
    let version = VersionU32 { major: pair(), minor: pair() };
    let strings = [
        (VS_PRODUCT_NAME, &settings.title),
        (VS_FILE_DESCRIPTION, &settings.title),
        (VS_PRODUCT_VERSION, &settings.version),
        (VS_COMPANY_NAME, &settings.author),
    ];
    let strings = strings.into_iter().map(|(key, text)| (key.to_owned(), text.clone())).collect();
    let (language, code_page) = (LANGUAGE_ID_EN_US, CODE_PAGE_ID_EN_US);
    VersionInfo {
        info: FixedFileInfo {
            file_version: version,
            product_version: version,
            ..Default::default()
        },
        strings: vec![VersionStringTable {
            key: format!("{language:04X}{code_page:04X}"),
            strings,
        }],
        vars: vec![VersionU16 { major: language, minor: code_page }],
    }
}
