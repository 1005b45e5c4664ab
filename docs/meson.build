# The manual as web pages, which the dialogs' Help buttons open.
lowdown = find_program('lowdown', required: get_option('manual'))
manual = []

if lowdown.found()
  pages = {'index': '../README.md'}
  foreach name : ['animation', 'architecture', 'comic', 'dialog', 'figures', 'foliage', 'formats', 'hatch', 'install', 'limits',
                  'media', 'meshes', 'outline', 'output', 'papers', 'passes', 'performance', 'recipes', 'reference',
                  'renderers', 'revising', 'scripting', 'sketch', 'stipple', 'technical', 'tutorial', 'volumes']
    pages += {name: name + '.md'}
  endforeach

  foreach name, source : pages
    manual += custom_target(input: source, output: name + '.html', capture: true,
      command: [find_program('../build-aux/web-page.sh'), lowdown, '@INPUT@'],
      install: true, install_dir: plug_in_dir / 'manual')
  endforeach

  foreach name : ['animation.jpg', 'comic.jpg', 'dialog.jpg', 'figures.jpg', 'foliage.jpg', 'hatch.jpg', 'media.jpg',
                  'meshes.jpg', 'outline.jpg', 'output.jpg', 'passes.jpg', 'sketch.jpg', 'stacks.jpg', 'stipple.jpg',
                  'styles.jpg', 'subjects.jpg', 'technical.jpg', 'volumes.jpg', 'manual.css']
    manual += fs.copyfile(name, install: true, install_dir: plug_in_dir / 'manual')
  endforeach
endif
